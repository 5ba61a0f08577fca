package dev.firn.id.autoconfigure.persistence.data.mongodb;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import dev.firn.id.autoconfigure.persistence.data.AggregateIds;
import org.bson.codecs.configuration.CodecRegistry;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.env.Environment;
import org.springframework.data.convert.ValueConverter;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.mapping.context.MappingContext;
import org.springframework.data.mongodb.core.convert.MongoConverter;
import org.springframework.data.mongodb.core.mapping.Document;
import org.springframework.data.mongodb.core.mapping.MongoPersistentProperty;

/** What the callbacks of the two drivers share: which ids belong to a document. */
abstract class DocumentIds extends AggregateIds {

	private final ConfigurableListableBeanFactory beans;

	/** A template that is built by hand has a mapping context that is no bean. */
	<T> DocumentIds(ConfigurableListableBeanFactory beans, Class<T> templates, Function<T, MongoConverter> converter) {
		super(beans, () -> {
			Map<String, MappingContext<?, ?>> contexts = new LinkedHashMap<>();
			beans.getBeansOfType(templates)
				.forEach((name, template) -> contexts.put(name, converter.apply(template).getMappingContext()));
			return contexts;
		});
		this.beans = beans;
	}

	/** Returns the codecs of each template whose converter passes the test. */
	abstract Stream<CodecRegistry> codecs(ListableBeanFactory beans, Predicate<MongoConverter> wanted);

	/** A UUID that Spring Data turns into something else never reaches the driver. */
	@Override
	protected void check(GeneratedAttribute attribute, PersistentProperty<?> property) {
		super.check(attribute, property);
		if (property.getType() == UUID.class && property instanceof MongoPersistentProperty field
				&& !field.hasExplicitWriteTarget() && !field.isAnnotationPresent(ValueConverter.class)) {
			codecs(this.beans,
					(converter) -> converter.getMappingContext().hasPersistentEntityFor(field.getOwner().getType())
							&& converter.convertToMongoType(new UUID(1, 1)) instanceof UUID)
				.forEach((codecs) -> UuidOrder.check(attribute, codecs, this.beans.getBean(Environment.class)));
		}
	}

	/**
	 * An insert that names its collection calls back before the template has met the
	 * class. Of several contexts none is asked without need, as it may create indexes.
	 */
	@Override
	protected @Nullable MappingContext<?, ?> contextOf(Object document) {
		MappingContext<?, ?> context = (document instanceof Map) ? null : super.contextOf(document);
		Class<?> type = document.getClass();
		return (context != null && (contexts().size() == 1 || context.hasPersistentEntityFor(type)
				|| !GeneratedAttribute.in(type).isEmpty())) ? context : null;
	}

	/** A referenced document is saved on its own, and may not even be loaded. */
	@Override
	protected boolean savesWithOwner(PersistentProperty<?> property) {
		return super.savesWithOwner(property) && !property.isAssociation()
				&& !property.isAnnotationPresent(ValueConverter.class);
	}

	/** A JPA entity in a document is a copy, whose ids are JPA's to make. */
	@Override
	protected boolean isForeign(Class<?> type) {
		return MergedAnnotations.from(type).isPresent("jakarta.persistence.Entity") && !isDocument(type);
	}

	private static boolean isDocument(Class<?> type) {
		return AnnotatedElementUtils.hasAnnotation(type, Document.class);
	}

}
