read n
date > /dev/null
echo "$n"
