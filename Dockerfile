# docker build --build-arg VERSION=v1.2.0 -t rootnum .
# export ROOTNUM_TOKENS=$(openssl rand -hex 24)
# docker run -e ROOTNUM_TOKENS -p 127.0.0.1:8080:8080 -v rootnum:/var/lib/rootnum rootnum
#
# A container listens beyond its own loopback, so the server starts only with
# ROOTNUM_TOKENS, or with ROOTNUM_SERVER_OPEN=true to serve anyone who can reach it.
FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=devel
RUN go build -trimpath -ldflags "-s -w -X github.com/rootnum/rootnum/cli.version=$VERSION" -o /usr/local/bin/rootnum .

# A first prediction makes rootnum fetch the ONNX Runtime that it pins, and check it.
FROM node:22-bookworm-slim AS onnxruntime
COPY --from=build /usr/local/bin/rootnum /usr/local/bin/
RUN XDG_CACHE_HOME=/tmp/cache rootnum predict 37a1 \
    && install -D -m 644 /tmp/cache/rootnum/onnxruntime-*/libonnxruntime.so.1 /usr/local/lib/libonnxruntime.so.1

FROM debian:bookworm-slim
COPY --from=build /usr/local/bin/rootnum /usr/local/bin/
COPY --from=onnxruntime /usr/local/lib/libonnxruntime.so.1 /usr/local/lib/
RUN install -d -o 65532 -g 65532 /var/lib/rootnum
ENV ROOTNUM_ONNXRUNTIME=/usr/local/lib/libonnxruntime.so.1
ENV ROOTNUM_STORE=/var/lib/rootnum/models
ENV XDG_CACHE_HOME=/var/lib/rootnum/cache
ENV ROOTNUM_ADDR=:8080
USER 65532:65532
WORKDIR /var/lib/rootnum
VOLUME /var/lib/rootnum
EXPOSE 8080
ENTRYPOINT ["rootnum"]
CMD ["serve"]
