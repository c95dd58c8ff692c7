# The TypeScript client and the viewer.
