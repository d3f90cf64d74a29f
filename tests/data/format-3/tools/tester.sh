read n
echo "Score = $(echo "$n" | "$@")" >&2
