X = 40  # @tune 0..60
print(int(input()) + (X - 30) ** 2)
