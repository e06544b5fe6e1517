# From the repository root: docker build -f docker/Dockerfile -t stampede .
# Both images must be of the same Debian release, since the programs link to its libraries.
ARG COMPILER_IMAGE=gcc:16-trixie
ARG BASE=debian:trixie-slim

FROM ${COMPILER_IMAGE} AS build
WORKDIR /source
COPY scripts/packages.sh scripts/install-cmake scripts/library-sources scripts/
RUN scripts/install-cmake && bash -c 'source scripts/packages.sh && install_packages build && require_browser_tools'
COPY . .
RUN cmake --preset server && cmake --build build --parallel "$(nproc)" --target stampede-server stampede-cli \
    && strip build/bin/*
# List the packages that provide the shared libraries in the programs' DT_NEEDED entries.
RUN objdump -p build/bin/* | awk '$1 == "NEEDED" { print "*-linux-gnu/" $2 }' | sort -u \
    | xargs dpkg-query --search | cut -d : -f 1 | sort -u >runtime-packages.txt

FROM ${BASE}
COPY --from=build /source/runtime-packages.txt /tmp/
RUN apt-get update -qq \
    && xargs apt-get install -qq -y --no-install-recommends </tmp/runtime-packages.txt \
    && rm -rf /tmp/runtime-packages.txt /var/lib/apt/lists/* /var/cache/* /var/log/* \
    && install -d -o 7465 -g 7465 /data
COPY --from=build /source/build/bin/stampede-server /source/build/bin/stampede-cli /usr/local/bin/

ENV STAMPEDE_DATA=/data STAMPEDE_HOME=/data/cli container=oci
USER 7465:7465
VOLUME /data
EXPOSE 7465/tcp 7465/udp
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["stampede-server", "health"]
ENTRYPOINT ["stampede-server"]
