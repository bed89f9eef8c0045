/* What most sources include, and `make QUICK=yes` precompiles. */
#include <glib.h>
#include <jansson.h>
#include <math.h>
#include <protobuf-c/protobuf-c.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
