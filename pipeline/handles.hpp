// What the rasterizer gives out for the data that it has loaded.
#pragma once

namespace rst {

/// Handles to loaded data. One is good only with the rasterizer that gave it out, until unloaded.
struct pos_buf_id {
    int pos_id = 0;
};
struct ind_buf_id {
    int ind_id = 0;
};
struct col_buf_id {
    int col_id = 0;
};
struct nor_buf_id {
    int nor_id = 0;
};
struct uv_buf_id {
    int uv_id = 0;
};
struct tex_buf_id {
    int tex_id = 0;
};

}  // namespace rst
