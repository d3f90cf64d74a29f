read word < "$2"
echo "Score = $word"
