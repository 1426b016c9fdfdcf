FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /healthlex ./cmd/healthlex

# The image has no Java: it needs HEALTHLEX_NEO4J_URI.
FROM alpine:3.22
RUN adduser -D -u 10001 healthlex
COPY --from=build /healthlex /usr/local/bin/healthlex
USER 10001
WORKDIR /home/healthlex
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=60s CMD ["wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["healthlex"]
CMD ["serve", "--listen", "0.0.0.0:8080"]
