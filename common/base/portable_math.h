/*
 * Functions that libm rounds differently from one machine to the next, built here from basic IEEE
 * operations so that they give the same bits everywhere. Each is within a few units in the last
 * place.
 */
#pragma once

#define PF_PI 3.14159265358979323846
#define PF_RADIANS_PER_DEGREE (PF_PI / 180)

/* Within 1e-15 of the true value up to a million radians either way, and NAN beyond. */
double pf_sin(double radians);
double pf_cos(double radians);

/** In -pi..pi, and 0 at the origin. The arguments are finite. */
double pf_atan2(double y, double x);

double pf_exp(double x);
double pf_log(double x);
