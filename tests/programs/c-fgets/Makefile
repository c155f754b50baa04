connectn.out: connectn.c grid.c grid.h
	gcc -Wall -Werror -o connectn.out connectn.c grid.c

clean:
	rm -f connectn.out
