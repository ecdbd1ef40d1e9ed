# One image for every role: web (the default), worker, scheduler and any other command.
FROM python:3.11-slim-bookworm AS build
RUN pip install --no-cache-dir uv
ENV UV_COMPILE_BYTECODE=1 UV_PROJECT_ENVIRONMENT=/opt/proppie UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# Dependencies first, so that a change to the code reuses their layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends tesseract-ocr tesseract-ocr-mar \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home proppie \
    && install --directory --owner=proppie --mode=700 /var/lib/proppie /var/cache/proppie /files
COPY --from=build /opt/proppie /opt/proppie
ENV PATH=/opt/proppie/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    PROPPIE_HOME=/var/lib/proppie \
    PROPPIE_CACHE=/var/cache/proppie \
    PROPPIE_OCR_INSTALL=0 \
    PROPPIE_PRODUCTION=1
USER 10001
WORKDIR /home/proppie
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=2m \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz', timeout=8)"]
ENTRYPOINT ["proppie"]
CMD ["web", "--host=0.0.0.0"]
