/* HDF5 belongs to the whole process: other contexts use it, and so may the host, with settings and
 * open files of its own. */
#pragma once

/* HDF5 2 changes H5Dread_chunk, unless asked for the older interface. */
#define H5_USE_110_API
#include <hdf5.h>
#include <stdbool.h>

typedef struct {
    bool is_saved;
    H5E_auto2_t function;
    void *data;
} sg_hdf_handler;

sg_hdf_handler sg_hdf_enter(void);
void sg_hdf_leave(const sg_hdf_handler *handler);

/* Until the end of the block this thread alone of ours may call HDF5, which need not be
 * thread-safe, and HDF5 prints no errors. The functions below need it. It does not nest. */
#define SG_HDF_LOCK() \
    sg_hdf_handler hosts_handler __attribute__((cleanup(sg_hdf_leave), unused)) = sg_hdf_enter()

/* A new list of properties for opening or creating a file. */
hid_t sg_hdf_file_access(void);

/* HDF5 is never told that a write has failed. This tells whether one has since the lock was taken,
 * and then sets errno. */
bool sg_hdf_write_failed(void);
