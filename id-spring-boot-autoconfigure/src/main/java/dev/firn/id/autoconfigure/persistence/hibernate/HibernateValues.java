package dev.firn.id.autoconfigure.persistence.hibernate;

import java.lang.annotation.Annotation;
import java.lang.reflect.Member;
import java.util.Objects;

import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import dev.firn.id.autoconfigure.persistence.Scheme;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.generator.GeneratorCreationContext;
import org.hibernate.id.IdentifierGenerationException;
import org.hibernate.mapping.PersistentClass;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Makes the values of one attribute, for the key and the column generator alike. */
final class HibernateValues {

	private final GeneratedAttribute attribute;

	HibernateValues(GeneratedAttribute attribute) {
		this.attribute = attribute;
	}

	static HibernateValues of(Annotation annotation, Member member, GeneratorCreationContext context) {
		PersistentClass entity = context.getPersistentClass();
		Class<?> declarer = member.getDeclaringClass();
		// Only the entity knows what a generic superclass's type variable stands for.
		boolean inherited = entity != null && declarer.isAssignableFrom(entity.getMappedClass());
		return new HibernateValues(
				new GeneratedAttribute(inherited ? entity.getMappedClass() : declarer, member, Scheme.of(annotation)));
	}

	/** From version 7.3 the context holds the member, in types that version 6 lacks. */
	static Member memberIn(GeneratorCreationContext context) {
		var details = ClassUtils.getMethod(GeneratorCreationContext.class, "getMemberDetails");
		return (Member) Objects
			.requireNonNull(ReflectionUtils.invokeMethod(ClassUtils.getMethod(details.getReturnType(), "toJavaMember"),
					ReflectionUtils.invokeMethod(details, context)));
	}

	Scheme<?> scheme() {
		return this.attribute.scheme();
	}

	GeneratedAttribute attribute() {
		return this.attribute;
	}

	/** Returns the value for a new row. One that is set needs {@code keepPreset}. */
	Object next(SessionFactoryImplementor factory, @Nullable Object current) {
		if (GeneratedAttribute.isSet(current) && !scheme().keepPreset()) {
			throw new IdentifierGenerationException(this.attribute + " is already set to " + current
					+ ". Leave it unset on a new entity, or set keepPreset = true to insert it as it is.");
		}
		return fill(factory, current);
	}

	/** Returns the current value if it is set, or else a new one. */
	Object fill(SessionFactoryImplementor factory, @Nullable Object current) {
		return (current != null && GeneratedAttribute.isSet(current)) ? current
				: this.attribute.next(() -> beans(factory));
	}

	private BeanFactory beans(SessionFactoryImplementor factory) {
		if (factory.getProperties().get(HibernateKeyGenerator.BEAN_FACTORY) instanceof BeanFactory beans) {
			return beans;
		}
		throw new IdentifierGenerationException(this.attribute
				+ " belongs to an EntityManagerFactory that Firn's auto-configuration has not seen. Make that factory "
				+ "a bean, or pass it the BeanFactory as the JPA property " + HibernateKeyGenerator.BEAN_FACTORY + ".");
	}

}
