package dev.firn.id.autoconfigure.persistence.hibernate;

import java.lang.annotation.Annotation;
import java.lang.reflect.Member;

import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.generator.AnnotationBasedGenerator;
import org.hibernate.generator.EventType;
import org.hibernate.generator.GeneratorCreationContext;
import org.hibernate.id.IdentifierGenerator;
import org.hibernate.mapping.Component;
import org.jspecify.annotations.Nullable;

/** Generates a key, or a part of one. Hibernate creates it; applications do not. */
public final class HibernateKeyGenerator implements IdentifierGenerator, AnnotationBasedGenerator<Annotation> {

	/**
	 * The JPA property that holds the {@code BeanFactory} with the generator beans. It is
	 * set on every {@code EntityManagerFactory} bean.
	 */
	public static final String BEAN_FACTORY = "firn.bean-factory";

	private static final long serialVersionUID = 1L;

	@SuppressWarnings("NullAway.Init")
	private transient HibernateValues values;

	private boolean part;

	/** The form that Hibernate calls from version 7.3, which retires the other. */
	public void initialize(Annotation annotation, GeneratorCreationContext context) {
		initialize(annotation, HibernateValues.memberIn(context), context);
	}

	@Override
	public void initialize(Annotation annotation, Member member, GeneratorCreationContext context) {
		this.values = HibernateValues.of(annotation, member, context);
		// Hibernate 6 would go on to throw a NullPointerException.
		if (context.getProperty() == null) {
			throw this.values.attribute()
				.refusal("is one of several @Id attributes, which Hibernate generates only from version 7.",
						"Use @EmbeddedId, and annotate that part of it.");
		}
		this.part = context.getPersistentClass().getIdentifier() instanceof Component;
	}

	/** Hibernate shows a part's preset value only to a generator that says yes. */
	@Override
	public boolean allowAssignedIdentifiers() {
		return this.part || this.values.scheme().keepPreset();
	}

	@Override
	public Object generate(SharedSessionContractImplementor session, @Nullable Object entity, @Nullable Object current,
			EventType event) {
		return this.part ? this.values.next(session.getFactory(), current) : generate(session, entity);
	}

	/**
	 * Reads the key itself, since a stateless session would overwrite it unseen. An HQL
	 * insert has no entity.
	 */
	@Override
	public Object generate(SharedSessionContractImplementor session, @Nullable Object entity) {
		return this.values.next(session.getFactory(),
				(entity != null) ? session.getEntityPersister(null, entity).getIdentifier(entity, session) : null);
	}

}
