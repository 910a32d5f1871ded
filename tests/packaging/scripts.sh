#!/bin/sh
# Each script finds the project when it is reached through a link, or with CDPATH set.
set -eu
source=$(readlink -f -- "$(dirname "$(readlink -f -- "$0")")/../..")
work=$(readlink -f -- "$(mktemp -d)")
trap 'rm -rf "$work"' EXIT
cd "$work"

# The scripts are copied, and the first tool that each one calls only reports and fails.
project="$work/a project"
mkdir bin links
for tree in "$project" "decoy/a project"; do
    mkdir -p "$tree/.ci" "$tree/docs/images" "$tree/tests/packaging"
done
cat >bin/report <<'TOOL'
#!/bin/sh
echo "in $(pwd -P): $* ."
exit 1
TOOL
printf '#!/bin/sh\n' >bin/present
chmod +x bin/*
for tool in meson git; do ln -s report bin/$tool; done
for tool in cc c++ ninja pkg-config dpkg-architecture Xvfb xdotool; do ln -s present bin/$tool; done

# check SCRIPT EXPECTED [ARGS]
check() {
    script=$1 expected=$2
    shift 2
    cp "$source/$script" "$project/$script"
    chmod +x "$project/$script"
    ln -sf "../a project/$script" links/first
    ln -sf first links/second
    for path in "a project/$script" links/second; do
        for search in '' . "$work/decoy"; do
            CDPATH=$search PATH="$work/bin:$PATH" "$path" "$@" >said 2>&1 || true
            if ! grep -qF -- "$expected" said; then
                echo "$script, run as $path with CDPATH=$search, did not say '$expected':"
                cat said
                exit 1
            fi
        done
    done
}

check run "setup $project/build $project -"
check .ci/run "setup $project/build $project -"
check docs/pictures.sh "in $project/docs/images:" report
check tests/packaging/library.sh "setup build $project -"
check tests/packaging/install.sh "file://$project clone"
