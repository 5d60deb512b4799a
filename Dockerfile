ARG NODE_IMAGE=node:24-bookworm-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /build
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit
COPY . .
# Packing builds. The image then holds what the npm package holds, with the dependencies at their locked versions.
RUN npm pack --silent \
  && tar -xzf stowage-*.tgz \
  && sh scripts/install-production.sh package

FROM ${NODE_IMAGE}
WORKDIR /app
COPY --from=build /build/package ./
RUN chmod +x dist/cli/main.js \
  && ln -s /app/dist/cli/main.js /usr/local/bin/stowage \
  && install -d -o node -g node /data
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 STOWAGE_DATA_DIR=/data
# By number, so that a kubelet can verify runAsNonRoot.
USER 1000:1000
EXPOSE 3000
HEALTHCHECK --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["stowage"]
CMD ["serve"]
