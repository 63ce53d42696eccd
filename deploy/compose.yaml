# One machine, with its data in one volume.
name: farol

services:
  farol:
    extends: { file: compose.base.yaml, service: farol }
    security_opt: ["seccomp=./seccomp.json"]
    environment:
      FAROL_SMTP_URL:
    volumes: ["data:/data"]

  caddy:
    extends: { file: compose.base.yaml, service: caddy }
    environment:
      FAROL_WEB: farol:8080
      FAROL_INGEST: farol:8080

volumes:
  certificates:
  data:
