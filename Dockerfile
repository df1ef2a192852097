FROM python:3.13-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY app app
COPY migrations migrations
RUN python -m venv /opt/savernake \
    && /opt/savernake/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.13-slim
RUN useradd --system --uid 10001 savernake && install -d -o savernake /data
COPY --from=build /opt/savernake /opt/savernake
ENV PATH=/opt/savernake/bin:$PATH \
    SAVERNAKE_HOST=0.0.0.0 \
    SAVERNAKE_PORT=8000 \
    SAVERNAKE_DATABASE_URL=sqlite:////data/savernake.db
USER savernake
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
    CMD python -c "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"SAVERNAKE_PORT\"]}/healthz')"
CMD ["savernake", "serve"]
