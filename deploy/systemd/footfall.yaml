# Goes in /etc/footfall/. Each key is a flag of `footfall serve`; paths are relative to this file.
version: 1
characters: [mannequin]
level: demo
listen: 0.0.0.0:7470
http: 0.0.0.0:7471
drain: 60
# record: /var/lib/footfall/recordings
