CC = gcc
CFLAGS = -Wall -Werror

connectn.out: main.o board.o
	$(CC) $(CFLAGS) -o $@ main.o board.o

%.o: %.c board.h
	$(CC) $(CFLAGS) -c $<

clean:
	rm -f *.o connectn.out
