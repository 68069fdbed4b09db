#include "base/cancel.h"

#include "base/context.h"

bool pk_is_cancelled(const pk_context *context, uint32_t worker) {
    if (!context || !context->cancel)
        return false;
    /* The flag only remembers the callback's answer, and no context with a callback is constant. */
    if (worker == 0 && !context->is_cancelled && context->cancel(context->cancel_user))
        ((pk_context *)context)->is_cancelled = true;
    return context->is_cancelled;
}

pk_status pk_cancel_status(const pk_context *context) {
    return context && context->is_cancelled ? PK_CANCELLED : PK_OK;
}
