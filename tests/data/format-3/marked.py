X = 9  # @tune 0..60
print(int(input()) + X)
