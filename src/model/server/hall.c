#include "model/server/hall.h"

#include <stdlib.h>

void hall_status_free(struct hall_status *status)
{
    free(status->people);
    free(status->rooms);
    *status = (struct hall_status){0};
}
