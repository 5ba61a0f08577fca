package dev.firn.id.autoconfigure.postgres;

import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The SQL function {@code firn_next_id()}.
 *
 * @param install Whether to reserve a node number and install firn_next_id() in Firn's
 * database at start-up, unless it is there.
 * @param script File to write at start-up, unless it exists, with SQL that installs
 * firn_next_id() in one database. Each new file reserves a node number.
 * @param number Node number to reserve for firn_next_id(), in place of any free one.
 */
@ConfigurationProperties("firn.postgres")
public record PostgresProperties(@DefaultValue("false") boolean install, @Nullable String script,
		@Nullable Integer number) {
}
