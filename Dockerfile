FROM golang:1.26-trixie AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -X main.version=$VERSION" -o /healthlex ./cmd/healthlex

# The sentence encoder and its runtime come with the image, so a container needs neither Maven nor the network.
FROM maven:3-eclipse-temurin-21 AS encoder
COPY --from=build /healthlex /usr/local/bin/healthlex
RUN HEALTHLEX_ENCODER_CACHE=/encoder healthlex embed --fetch-only

# The image has no Java: it needs HEALTHLEX_NEO4J_URI. ONNX Runtime needs glibc.
FROM debian:trixie-slim
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates libstdc++6 wget \
    && rm -rf /var/lib/apt/lists/* && useradd --create-home --uid 10001 healthlex \
    && install -d -o healthlex -g healthlex -m 700 /home/healthlex/.healthlex
COPY --from=build /healthlex /usr/local/bin/healthlex
COPY --from=encoder --chown=10001 /encoder /var/cache/healthlex
ENV HEALTHLEX_ENCODER_CACHE=/var/cache/healthlex
USER 10001
WORKDIR /home/healthlex
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=60s CMD ["wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["healthlex"]
CMD ["serve", "--listen", "0.0.0.0:8080"]
