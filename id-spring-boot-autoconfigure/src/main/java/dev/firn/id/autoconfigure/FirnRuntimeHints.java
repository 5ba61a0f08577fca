package dev.firn.id.autoconfigure;

import java.util.List;

import dev.firn.id.autoconfigure.database.Routers;
import dev.firn.id.incident.Incident;
import org.jspecify.annotations.Nullable;

import org.springframework.aot.hint.BindingReflectionHintsRegistrar;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;

/** The resources that Firn reads, and the classes that it looks for by name. */
final class FirnRuntimeHints implements RuntimeHintsRegistrar {

	@Override
	public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
		hints.resources().registerPattern("dev/firn/id/*/*.sql");
		Routers.registerHints(hints.reflection(), classLoader);
		// A listener's condition reads the event by reflection, as a JSON mapper does.
		new BindingReflectionHintsRegistrar().registerReflectionHints(hints.reflection(), Incident.class);
		// The core looks into the pool, to open a connection beside it.
		for (String type : List.of("com.zaxxer.hikari.HikariConfig", "com.zaxxer.hikari.HikariDataSource",
				"com.zaxxer.hikari.pool.HikariPool", "com.zaxxer.hikari.HikariCredentialsProvider",
				"com.zaxxer.hikari.util.Credentials", "org.springframework.jdbc.datasource.DelegatingDataSource")) {
			hints.reflection().registerTypeIfPresent(classLoader, type, MemberCategory.INVOKE_PUBLIC_METHODS);
		}
		hints.reflection()
			.registerTypeIfPresent(classLoader, "com.zaxxer.hikari.pool.HikariPool",
					(pool) -> pool.withField("poolState"));
	}

}
