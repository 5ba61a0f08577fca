package dev.firn.id.autoconfigure.database;

import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Firn's tables, and the functions that read an id.
 *
 * @param initializeSchema Whether to create the tables that are missing.
 * @param tablePrefix Prefix of the table names, which may include a schema.
 * @param functions Whether to install firn_time, firn_node_number and firn_min_id in the
 * application's database at start-up, unless they are there.
 * @param functionsScript File to write at start-up, unless it exists, with SQL that
 * installs those functions.
 */
@ConfigurationProperties("firn.jdbc")
public record JdbcProperties(@DefaultValue("always") InitializeSchema initializeSchema,
		@DefaultValue("firn_") String tablePrefix, @DefaultValue("false") boolean functions,
		@Nullable String functionsScript) {

	public boolean createsTables() {
		return this.initializeSchema == InitializeSchema.ALWAYS;
	}

	enum InitializeSchema {

		ALWAYS, NEVER

	}

}
