read n
echo $((n * TIMES))
