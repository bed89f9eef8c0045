"""Reads each result named with every tool that the manual names, and compares what they find."""
import subprocess
import sys

import h5py
import numpy as np
import xarray as xr

R_SCRIPT = """
library(ncdf4)
for (path in commandArgs(TRUE)) {
    file <- nc_open(path)
    for (name in names(file$var))
        if (file$var[[name]]$prec != "string" && !startsWith(name, "inputs/"))
            cat(sprintf("%s\\t%s\\t%.17g\\n", path, name,
                        sum(as.numeric(ncvar_get(file, name)), na.rm = TRUE)))
}
"""


def values_of(dataset):
    return dataset.asstr()[()] if dataset.dtype == object else dataset[()]


def check_xarray(path, raw, engine):
    with xr.open_dataset(path, engine=engine) as data:
        assert set(data.variables) == set(raw) - {"inputs"}, (path, engine)
        assert set(raw.attrs["measures"].split()) <= set(data.data_vars), (path, engine)
        for name, variable in data.variables.items():
            assert variable.dtype == raw[name].dtype, (path, engine, name, variable.dtype)
            np.testing.assert_array_equal(variable.values, values_of(raw[name]))
        return set(data.coords)


def check_extract(path, name, coordinates):
    subprocess.run(["ncks", "-O", "-v", name, path, "extract.nc"], check=True)
    with xr.open_dataset(path) as whole, xr.open_dataset("extract.nc") as extract:
        assert set(extract.coords) == set(whole[name].coords) <= coordinates, (path, name)


def check_r(paths):
    with open("read.R", "w") as script:
        script.write(R_SCRIPT)
    lines = subprocess.check_output(["Rscript", "read.R", *paths], text=True)
    seen = set()
    for path, name, total in (line.split("\t") for line in lines.splitlines() if "\t" in line):
        with h5py.File(path) as raw:
            np.testing.assert_allclose(float(total), np.nansum(raw[name][()]), 1e-9, 1e-9)
        seen.add((path, name))
    assert all((path, "runs") in seen for path in paths), lines


for path in sys.argv[1:]:
    with h5py.File(path) as raw:
        coordinates = check_xarray(path, raw, "h5netcdf")
        assert coordinates == check_xarray(path, raw, "netcdf4"), path
        for name in raw.attrs["measures"].split()[0], "runs":
            check_extract(path, name, coordinates)
    subprocess.run(["ncdump", path], check=True, stdout=subprocess.DEVNULL)
check_r(sys.argv[1:])
