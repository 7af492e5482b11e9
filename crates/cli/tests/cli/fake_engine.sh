# A chess engine for both protocols that runs its argument when it is told to move.
while read -r command argument; do
  case $command in
    uci) echo 'id name Fake'; echo uciok ;;
    isready) echo readyok ;;
    protover) echo 'feature myname="Fake" ping=1 done=1' ;;
    ping) echo "pong $argument" ;;
    go) eval "$1" ;;
    quit) exit ;;
  esac
done
