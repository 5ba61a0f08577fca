package dev.firn.id.autoconfigure.series;

import java.util.List;
import java.util.stream.Stream;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.ApplicationListener;
import org.springframework.data.mapping.context.MappingContext;
import org.springframework.data.mapping.context.MappingContextEvent;
import org.springframework.util.ClassUtils;

/**
 * Refuses the annotation on what only R2DBC or MongoDB stores, where it would do nothing:
 * at start-up, or else when a template first meets the class.
 */
final class UnsupportedStores implements SmartInitializingSingleton, ApplicationListener<MappingContextEvent<?, ?>> {

	private static final String R2DBC = "org.springframework.data.r2dbc.mapping.R2dbcMappingContext";

	private static final String MONGODB = "org.springframework.data.mongodb.core.mapping.MongoMappingContext";

	private static final String JDBC = "org.springframework.data.jdbc.core.mapping.JdbcMappingContext";

	private final ListableBeanFactory beans;

	private volatile List<MappingContext<?, ?>> unsupported = List.of();

	UnsupportedStores(ListableBeanFactory beans) {
		this.beans = beans;
	}

	@Override
	public void afterSingletonsInstantiated() {
		this.unsupported = Stream.concat(contexts(R2DBC), contexts(MONGODB)).toList();
		this.unsupported.forEach((context) -> context.getPersistentEntities().forEach((it) -> refuse(it.getType())));
	}

	@Override
	public void onApplicationEvent(MappingContextEvent<?, ?> event) {
		if (this.unsupported.stream().anyMatch(event::wasEmittedBy)) {
			refuse(event.getPersistentEntity().getType());
		}
	}

	/** Both relational stores map each class with {@code @Table}, whichever saves it. */
	private void refuse(Class<?> type) {
		if (NumberedAttribute.isOnAny(type) && contexts(JDBC).noneMatch((it) -> it.hasPersistentEntityFor(type))) {
			throw NumberedAttribute.in(type)
				.get(0)
				.refusal(
						"is stored through R2DBC or MongoDB. A number is taken in the JDBC transaction that inserts its "
								+ "row, so that a rollback gives it back, and these have none.",
						"Store the class with JPA, Spring Data JDBC or MyBatis. Where gaps do no harm, use @BlockId.");
		}
	}

	private Stream<MappingContext<?, ?>> contexts(String type) {
		ClassLoader loader = getClass().getClassLoader();
		return !ClassUtils.isPresent(type, loader) ? Stream.empty()
				: this.beans.getBeansOfType(ClassUtils.resolveClassName(type, loader))
					.values()
					.stream()
					.map((context) -> (MappingContext<?, ?>) context);
	}

}
