# Not built or run by this project's tests. compose.yml has the options that the sandbox needs.
#
# Runs use the toolchains of this image. It has Node.js, Python and a C compiler; add others in an image made from it.
FROM node:24-trixie

RUN apt-get update \
  && apt-get install --yes --no-install-recommends bubblewrap python3-venv ripgrep tini \
  && rm -rf /var/lib/apt/lists/* \
  && install --directory --owner node --group node --mode 700 /data

# The bundle needs no node_modules.
COPY package.json /opt/pullwright/
COPY dist /opt/pullwright/dist
RUN ln -s /opt/pullwright/dist/cli.js /usr/local/bin/pullwright

USER node
# `serve --register` writes .env to the working folder, where `serve` reads it.
WORKDIR /data
VOLUME /data
ENV HOST=0.0.0.0 PORT=3000 PULLWRIGHT_DATA_DIR=/data
EXPOSE 3000

ENTRYPOINT ["tini", "--", "pullwright"]
CMD ["serve"]
