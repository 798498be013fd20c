# Sourced by the commands that must work on a machine without Python.
# launch MODULE ARGUMENT... runs lanewise/MODULE.py.
launch() {
  if ! command -v python3 >/dev/null; then
    echo "lanewise: installing python3" >&2
    [ "$(id -u)" = 0 ] && as_root= || as_root=sudo
    $as_root sh -c 'apt-get update && apt-get install --yes python3' >&2 </dev/null || exit
  fi
  module=$1
  shift
  exec python3 -P -c "import sys; sys.path.insert(0, sys.argv.pop(1)); sys.argv.pop(0)
from lanewise import $module, process; process.exit_with($module.main)" "$utils" "$0" "$@"
}
