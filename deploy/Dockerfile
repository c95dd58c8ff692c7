# From the repository's root: docker build -f deploy/Dockerfile -t footfall .

FROM debian:12-slim AS build
WORKDIR /source
# The packages first, so that a change to the code keeps their layer.
COPY scripts/packages.sh scripts/
RUN bash -c 'source scripts/packages.sh && install_missing "${build_packages[@]}" "${deb_packages[@]}"'
COPY . .
RUN ./run package /package

FROM debian:12-slim
RUN --mount=from=build,source=/package,target=/package \
    apt-get update && \
    apt-get install -y --no-install-recommends /package/footfall_*.deb && \
    rm -rf /var/lib/apt/lists/* && \
    install -d -o 10001 -g 10001 /var/lib/footfall
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /var/lib/footfall
EXPOSE 7470/tcp 7471/tcp
ENTRYPOINT ["footfall"]
# These flags would outrank a configuration file, so a command of your own replaces them. With no keys and no
# FOOTFALL_ALLOW_ANYONE, the server refuses to listen here.
CMD ["serve", "--listen", "0.0.0.0:7470", "--http", "0.0.0.0:7471"]
