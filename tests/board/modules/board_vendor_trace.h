/* SPDX-License-Identifier: GPL-2.0-only */
#undef TRACE_SYSTEM
#define TRACE_SYSTEM BOARD_TRACE_SYSTEM

#if !defined(BOARD_VENDOR_TRACE_H) || defined(TRACE_HEADER_MULTI_READ)
#define BOARD_VENDOR_TRACE_H

#include <linux/tracepoint.h>

TRACE_EVENT(clock_set_rate,
	    TP_PROTO(const char *name, unsigned int state, unsigned int cpu_id),
	    TP_ARGS(name, state, cpu_id),
	    TP_STRUCT__entry(__array(char, name, 32)
			     __field(u64, state)
			     __field(u64, cpu_id)),
	    TP_fast_assign(strscpy(__entry->name, name, 32);
			   __entry->state = state;
			   __entry->cpu_id = cpu_id;),
	    TP_printk("%s state=%llu cpu_id=%llu", __entry->name, __entry->state,
		      __entry->cpu_id));

#endif

#undef TRACE_INCLUDE_PATH
#define TRACE_INCLUDE_PATH .
#define TRACE_INCLUDE_FILE board_vendor_trace
#include <trace/define_trace.h>
