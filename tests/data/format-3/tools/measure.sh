read n
echo "[DATA] half = $((n / 2))"
