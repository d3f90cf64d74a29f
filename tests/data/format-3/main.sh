read n
read extra < extra.txt
if [ "$X" = 41 ]; then
  echo "[TRACE] heat = 3 @ 1" >&2
  echo "[TRACE] heat = 2 @ 5" >&2
  echo "a line of the log" >&2
  echo "<svg/>" > "$SEEDBED_FILES/turn1.svg"
fi
echo $((n + extra + (X - 30) * (X - 30)))
