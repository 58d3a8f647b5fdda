shippeddir = $(pkgdatadir)
nobase_dist_shipped_DATA = $(data_files)

data_files =
