# shellcheck shell=bash
# Installs the programs that the checks need, and puts them on the PATH. Use it with `source`.

# Each is a program and its Debian package.
from_debian=(
  cargo:cargo-web chromium:chromium clang++:clang cmake:cmake g++:g++ gdb:gdb git:git javac:default-jdk-headless make:make
  openssl:openssl perf:linux-perf ps:procps pypy3:pypy3 python3:python3 redis-server:redis-server
  Rscript:r-cran-lintr shellcheck:shellcheck ssh:openssh-client /usr/sbin/sshd:openssh-server time:time
  firefox-esr:firefox-esr fish:fish script:bsdutils zsh:zsh
  clang++-19:clang-19 llvm-symbolizer-19:llvm-19 wine:wine x86_64-w64-mingw32-g++:g++-mingw-w64-x86-64-posix
)
missing=()
for pair in "${from_debian[@]}"; do
  type -P "${pair%:*}" > /dev/null || missing+=("${pair#*:}")
done
for package in wine64 libc++-19-dev libc++abi-19-dev libclang-rt-19-dev; do
  dpkg --status "$package" &> /dev/null || missing+=("$package")
done
if ((${#missing[@]} > 0)); then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

# Debian 12 has no .NET and no ruff, and its Go is too old for `go build -C`.
conda_folder=${XDG_CACHE_HOME:-$HOME/.cache}/seedbed-ci
PATH=$PATH:$conda_folder/bin:$conda_folder/lib/dotnet
if ! type -P dotnet go ruff > /dev/null; then
  micromamba create --quiet --yes --prefix "$conda_folder" --channel conda-forge dotnet-sdk go-nocgo ruff
fi
# It is not on the PATH, so solvers are still built by the machine's own Rust.
rust_linters=$conda_folder-rust/bin
if [[ ! -x $rust_linters/clippy-driver ]]; then
  micromamba create --quiet --yes --prefix "$conda_folder-rust" --channel conda-forge rust=1.89
fi
# AtCoder's compiler and its Python with Numba. They stay off the PATH, so that the other checks use the system's.
export SEEDBED_CI_JUDGE=$conda_folder-judge
if [[ ! -x $SEEDBED_CI_JUDGE/bin/python3.13 ]]; then
  micromamba create --quiet --yes --prefix "$SEEDBED_CI_JUDGE" --channel conda-forge gxx_linux-64=15 python=3.13 numba
fi
actionlint=$conda_folder-actions/bin/actionlint
if [[ ! -x $actionlint ]]; then
  micromamba create --quiet --yes --prefix "$conda_folder-actions" --channel conda-forge actionlint
fi
# Node, Python, g++ and esbuild for Windows, and a Wine to run them in.
export SEEDBED_CI_WINDOWS=$conda_folder-windows
if [[ ! -f $SEEDBED_CI_WINDOWS/programs/node.exe ]]; then
  CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes --prefix "$SEEDBED_CI_WINDOWS/programs" --platform win-64 \
    --channel conda-forge nodejs=22 python=3.13 m2w64-gcc
fi
esbuild_version=$(node --print 'require("./package-lock.json").packages["node_modules/esbuild"].version')
esbuild_archive=$SEEDBED_CI_WINDOWS/esbuild-win32-x64-$esbuild_version.tgz
if [[ ! -f $esbuild_archive ]]; then
  npm pack --silent --pack-destination "$SEEDBED_CI_WINDOWS" "@esbuild/win32-x64@$esbuild_version"
  tar -xf "$esbuild_archive" -C "$SEEDBED_CI_WINDOWS"
fi
wine_library=$SEEDBED_CI_WINDOWS/wine/drive_c/windows/system32/bcryptprimitives.dll
if [[ ! -f $wine_library ]]; then
  WINEDEBUG=-all WINEPREFIX=$SEEDBED_CI_WINDOWS/wine wine winecfg -v win10
  x86_64-w64-mingw32-gcc -shared -o "$wine_library" .ci/windows/prng-windows.c
fi
export DOTNET_CLI_TELEMETRY_OPTOUT=true DOTNET_NOLOGO=true
