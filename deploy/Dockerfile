# Build from the repository's root: docker build -f deploy/Dockerfile -t farol .
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry --mount=type=cache,target=/source/target \
    cargo build --release --locked && cp target/release/farol /farol

FROM debian:bookworm-slim
# tini collects the processes that a replaced browser leaves behind.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates chromium-headless-shell curl fonts-liberation tini tzdata \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --no-create-home --home-dir /tmp farol \
 && install -d -o farol -g farol -m 700 /data
COPY --from=build /farol /usr/local/bin/farol

# Not root, so Chromium's sandbox is on. It needs user namespaces: run with deploy/seccomp.json.
USER 10001
ENV FAROL_LISTEN=0.0.0.0:8080 FAROL_DATA_DIR=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s CMD ["curl", "-fsS", "http://127.0.0.1:8080/healthz"]
ENTRYPOINT ["tini", "--", "farol"]
CMD ["serve"]
