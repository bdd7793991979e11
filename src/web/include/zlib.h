/* The part of zlib's interface that the program uses. page/zlib.ts implements it with pako. */
#ifndef WEB_INCLUDE_ZLIB_H
#define WEB_INCLUDE_ZLIB_H

typedef unsigned char Bytef;
typedef unsigned uInt;
typedef unsigned long uLong, uLongf;

typedef struct {
    const Bytef *next_in;
    uInt avail_in;
    Bytef *next_out;
    uInt avail_out;
} z_stream;

enum { Z_BUF_ERROR = -5, Z_MEM_ERROR, Z_DATA_ERROR, Z_OK = 0, Z_STREAM_END, Z_NEED_DICT };
enum { Z_FINISH = 4, Z_DEFAULT_COMPRESSION = -1, Z_BEST_COMPRESSION = 9 };

uLong crc32(uLong crc, const Bytef *bytes, uInt length);

int deflateInit(z_stream *stream, int level);
int deflateSetDictionary(z_stream *stream, const Bytef *dictionary, uInt length);
int deflate(z_stream *stream, int flush);
int deflateEnd(z_stream *stream);

int inflateInit(z_stream *stream);
int inflateSetDictionary(z_stream *stream, const Bytef *dictionary, uInt length);
int inflate(z_stream *stream, int flush);
int inflateEnd(z_stream *stream);

static inline uLong compressBound(uLong length)
{
    return length + length / 1000 + 16;
}

static inline int compress(Bytef *out, uLongf *size, const Bytef *bytes, uLong length)
{
    z_stream stream = {bytes, length, out, *size};
    deflateInit(&stream, Z_DEFAULT_COMPRESSION);
    int status = deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    *size -= stream.avail_out;
    return status == Z_STREAM_END ? Z_OK : Z_BUF_ERROR;
}

#endif
