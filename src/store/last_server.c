#include "store/last_server.h"

#include "base/codec.h"
#include "base/text.h"

#define FILE_NAME "last-server"

static void code_server(struct codec *codec, struct last_server *server)
{
    codec_text(codec, server->address, sizeof server->address);
    codec_text(codec, server->name, sizeof server->name);
    codec_i64(codec, &server->seen_seconds, 0, INT64_MAX);
}

void last_server_load(struct last_server *server, const struct store *store)
{
    char path[FILE_PATH_BYTES];
    file_join(path, store->folder, FILE_NAME);
    *server = (struct last_server){0};
    struct error ignored;
    struct buffer file = {0};
    bool is_read = file_read(path, 2 * sizeof *server, &file, &ignored);
    struct codec codec = codec_reader(file.bytes, file.length);
    code_server(&codec, server);
    buffer_free(&file);
    if (!is_read || !codec_finished(&codec) || !text_is_safe(server->address) ||
        !text_is_safe(server->name)) {
        *server = (struct last_server){0};
    }
}

void last_server_save(const struct last_server *server, const struct store *store)
{
    char path[FILE_PATH_BYTES];
    file_join(path, store->folder, FILE_NAME);
    struct last_server copy = *server;
    struct buffer file = {0};
    struct codec codec = codec_writer(&file);
    code_server(&codec, &copy);
    struct error ignored;
    store_write(path, &file, &ignored);
    buffer_free(&file);
}
