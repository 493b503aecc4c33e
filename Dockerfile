# Untested: this image has never been built or run. See docs/deployment.md.
FROM node:20-bookworm-slim AS build
ENV ONNXRUNTIME_NODE_INSTALL=skip NEXT_TELEMETRY_DISABLED=1
WORKDIR /source
COPY . .
RUN npm run -s build && npm pack --silent --pack-destination /tmp \
  && npm install --global --prefix /opt/mcrag --no-audit --no-fund /tmp/mcrag-*.tgz

FROM node:20-bookworm-slim
COPY --from=build /opt/mcrag /opt/mcrag
RUN install -d -o node -g node -m 700 /data
ENV PATH=/opt/mcrag/bin:$PATH MCRAG_HOME=/data MCRAG_HOST=0.0.0.0 PORT=3000
USER node
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["mcrag"]
CMD ["serve"]
