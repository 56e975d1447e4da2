#!/bin/sh
# The tests need Java and Maven to run Neo4j, Chromium, LibreOffice, poppler, FFmpeg, nginx and Chinese fonts.
# As root on Debian or Ubuntu, install what is missing.
set -eu

missing=""
command -v java >/dev/null || missing="$missing default-jre-headless"
command -v mvn >/dev/null || missing="$missing maven"
command -v chromium >/dev/null || missing="$missing chromium"
command -v soffice >/dev/null || missing="$missing libreoffice-writer libreoffice-calc libreoffice-impress"
command -v pdftotext >/dev/null || missing="$missing poppler-utils"
command -v ffmpeg >/dev/null || missing="$missing ffmpeg"
command -v nginx >/dev/null || [ -x /usr/sbin/nginx ] || missing="$missing nginx"
fc-list :lang=zh 2>/dev/null | grep -q CJK || missing="$missing fontconfig fonts-noto-cjk"
[ -n "$missing" ] || exit 0

if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
    echo "The tests need these packages:$missing. Install them and run again." >&2
    exit 1
fi
apt-get update -qq
# The tests start their own nginx. Debian's would serve port 80, now and at each boot, if it had its default site.
case "$missing" in *nginx*)
    mkdir -p /etc/nginx/sites-enabled
    [ -e /etc/nginx/sites-enabled/default ] || echo "# No site is served." >/etc/nginx/sites-enabled/default
esac
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
case "$missing" in *nginx*)
    invoke-rc.d nginx stop || true
    update-rc.d nginx disable
esac
