package dev.firn.id.autoconfigure.persistence.hibernate;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import jakarta.persistence.MapsId;
import org.hibernate.generator.AnnotationBasedGenerator;
import org.hibernate.mapping.Component;
import org.hibernate.mapping.GeneratorCreator;
import org.hibernate.mapping.SimpleValue;

import org.springframework.util.ReflectionUtils;

/**
 * Gives Hibernate the generator behind an application's own annotation. Hibernate looks
 * only one level up for a meta-annotation, and ours is then two levels up.
 */
final class ComposedGenerators {

	private ComposedGenerators() {
	}

	static void bind(MappedAttribute mapped) {
		GeneratedAttribute attribute = mapped.attribute();
		if (!mapped.isKey()) {
			mapped.property().setValueGeneratorCreator(creator(HibernateColumnGenerator::new, attribute));
		}
		else if (!isTakenFromAParent(mapped)) {
			setKeyGenerator(keyValue(mapped), creator(HibernateKeyGenerator::new, attribute));
		}
	}

	private static GeneratorCreator creator(Supplier<AnnotationBasedGenerator<Annotation>> generators,
			GeneratedAttribute attribute) {
		return (context) -> {
			AnnotationBasedGenerator<Annotation> generator = generators.get();
			generator.initialize(attribute.scheme().annotation(), attribute.member(), context);
			return generator;
		};
	}

	private static boolean isTakenFromAParent(MappedAttribute mapped) {
		List<AnnotatedElement> members = new ArrayList<>();
		ReflectionUtils.doWithFields(mapped.entity().getMappedClass(), members::add);
		ReflectionUtils.doWithMethods(mapped.entity().getMappedClass(), members::add);
		return members.stream()
			.map((member) -> member.getAnnotation(MapsId.class))
			.anyMatch((link) -> link != null
					&& (link.value().isEmpty() || link.value().equals(mapped.attribute().name())));
	}

	/** A part of an id class is mapped twice, and generated in the id class. */
	private static SimpleValue keyValue(MappedAttribute mapped) {
		boolean inIdClass = mapped.path().size() == 1 && mapped.entity().getIdentifier() instanceof Component;
		return (SimpleValue) (inIdClass
				? ((Component) mapped.entity().getIdentifier()).getProperty(mapped.attribute().name())
				: mapped.property())
			.getValue();
	}

	/** Hibernate 7 changed the type of this method's parameter. */
	private static void setKeyGenerator(SimpleValue key, GeneratorCreator creator) {
		Method current = ReflectionUtils.findMethod(SimpleValue.class, "setCustomIdGeneratorCreator",
				GeneratorCreator.class);
		if (current != null) {
			ReflectionUtils.invokeMethod(current, key, creator);
		}
		else {
			key.setCustomIdGeneratorCreator(creator::createGenerator);
		}
	}

}
