#!/usr/bin/env bash
# Translates a sentence with a built Meisho, copied into a home folder with a Japanese name, with no Python.
# Usage: try_unix.sh dist/Meisho, or dist/Meisho.app
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
home="$scratch/翻訳 担当"
mkdir "$home"
cp -RP "$1" "$home/"
cd "$home"
program=$home/Meisho/meisho
[ -d Meisho.app ] && program=$home/Meisho.app/Contents/MacOS/meisho

echo '金閣寺の拝観料は500円です。' >案内.txt
echo '金閣寺,Kinkaku-ji Temple' >用語集.csv
env -i HOME="$home" USER='翻訳 担当' PATH=/nonexistent "$program" translate 案内.txt -g 用語集.csv -o 英訳.txt
grep 'Kinkaku-ji Temple' 英訳.txt | grep '500 yen'
