package dev.firn.id.autoconfigure.lifecycle;

import java.util.stream.Stream;

import org.springframework.context.ApplicationContext;
import org.springframework.context.Lifecycle;

/**
 * Finds the beans with which Boot suspends a Hikari pool, in phase 0, when
 * {@code org.crac} is present. Their class is optional, so it is known by its name.
 */
final class PoolLifecycles {

	private static final String HIKARI = "org.springframework.boot.jdbc.HikariCheckpointRestoreLifecycle";

	private PoolLifecycles() {
	}

	static boolean anyIn(ApplicationContext context) {
		return names(context).findAny().isPresent();
	}

	static Stream<Lifecycle> in(ApplicationContext context) {
		return names(context).map((name) -> context.getBean(name, Lifecycle.class));
	}

	private static Stream<String> names(ApplicationContext context) {
		return Stream.of(context.getBeanNamesForType(Lifecycle.class, false, false)).filter((name) -> {
			Class<?> type = context.getType(name, false);
			return type != null && type.getName().equals(HIKARI);
		});
	}

}
