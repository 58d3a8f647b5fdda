/* The purposes that draw on the seed, each from a stream of its own. Stored games rely on them. */
#ifndef REDOUBT_CORE_STATE_STREAMS_H
#define REDOUBT_CORE_STATE_STREAMS_H

enum stream {
    STREAM_MAP = 1,
    STREAM_DRAFTS = 2,
    STREAM_BEHAVIOUR = 3,
    STREAM_HORDE = 4,
    STREAM_WAVES = 1 << 16, /* plus the wave's number */
};

#endif
