read n
case "$MODE$n" in
  garbage11) echo garbage ;;
  zero12) echo 0 ;;
  *) echo $((n + (X - 30) * (X - 30))) ;;
esac
