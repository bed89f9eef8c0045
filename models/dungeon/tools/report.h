/* The rooms that searches found, for the report. */
#pragma once

#include "web/report/views.h"

extern const PfReportViews pf_dungeon_views;
