FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
COPY cogs cogs
COPY engine engine
RUN python -m venv /opt/venv && /opt/venv/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data hobbit \
    && install -d -o hobbit -g hobbit -m 0700 /data
COPY --from=build /opt/venv /opt/venv
COPY --chmod=0644 deploy/supervise.py /opt/supervise.py
ENV PATH=/opt/venv/bin:$PATH HOBBIT_DATABASE=/data/hobbit.db
USER 10001:10001
WORKDIR /data
VOLUME /data
CMD ["python", "/opt/supervise.py", "--stay", "hobbit-bot", "run"]
