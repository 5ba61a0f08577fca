package dev.firn.id.autoconfigure.persistence.hibernate;

import java.lang.annotation.Annotation;
import java.lang.reflect.Member;
import java.util.EnumSet;

import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.generator.AnnotationBasedGenerator;
import org.hibernate.generator.BeforeExecutionGenerator;
import org.hibernate.generator.EventType;
import org.hibernate.generator.EventTypeSets;
import org.hibernate.generator.GeneratorCreationContext;
import org.jspecify.annotations.Nullable;

/**
 * Generates a column that is not the key, for which Hibernate accepts no
 * {@code IdentifierGenerator}. Hibernate creates it; applications do not.
 */
public final class HibernateColumnGenerator implements BeforeExecutionGenerator, AnnotationBasedGenerator<Annotation> {

	private static final long serialVersionUID = 1L;

	@SuppressWarnings("NullAway.Init")
	private transient HibernateValues values;

	/** The form that Hibernate calls from version 7.3, which retires the other. */
	public void initialize(Annotation annotation, GeneratorCreationContext context) {
		initialize(annotation, HibernateValues.memberIn(context), context);
	}

	@Override
	public void initialize(Annotation annotation, Member member, GeneratorCreationContext context) {
		this.values = HibernateValues.of(annotation, member, context);
	}

	/** Hibernate also creates one for a part of an id class, which is not its to fill. */
	@Override
	public EnumSet<EventType> getEventTypes() {
		return this.values.scheme().nonKey() ? EventTypeSets.INSERT_ONLY : EventTypeSets.NONE;
	}

	/**
	 * {@link NonKeyListener} has already run, and has refused a preset value that is not
	 * allowed.
	 */
	@Override
	public Object generate(SharedSessionContractImplementor session, Object entity, @Nullable Object current,
			EventType event) {
		return this.values.fill(session.getFactory(), current);
	}

}
