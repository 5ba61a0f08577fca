package com.example.forms;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

import dev.firn.id.entity.SnowflakeRef;

/** A team's own annotation, with nothing of Jackson's on it. */
@Retention(RetentionPolicy.RUNTIME)
@SnowflakeRef
@interface TicketRef {

}
