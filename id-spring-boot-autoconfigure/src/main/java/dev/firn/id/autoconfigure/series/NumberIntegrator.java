package dev.firn.id.autoconfigure.series;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import org.hibernate.boot.Metadata;
import org.hibernate.boot.spi.BootstrapContext;
import org.hibernate.boot.spi.MetadataImplementor;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.generator.BeforeExecutionGenerator;
import org.hibernate.generator.EventType;
import org.hibernate.integrator.spi.Integrator;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Property;
import org.hibernate.service.spi.SessionFactoryServiceRegistry;
import org.jspecify.annotations.Nullable;

import static org.hibernate.event.spi.EventType.PRE_INSERT;
import static org.hibernate.event.spi.EventType.PRE_UPDATE;
import static org.hibernate.event.spi.EventType.PRE_UPSERT;

/**
 * Adds document numbers to a persistence unit that has any. Hibernate creates it;
 * applications do not.
 */
public final class NumberIntegrator implements Integrator {

	@Override
	public void integrate(Metadata metadata, BootstrapContext bootstrap, SessionFactoryImplementor factory) {
		((MetadataImplementor) metadata).visitRegisteredComponents((embedded) -> {
			if (embedded.getComponentClassName() != null && !embedded.isEmbedded()) {
				NumberedAttribute.in(embedded.getComponentClass()).forEach((attribute) -> {
					throw attribute.refusal("is in an embedded class.", "Move it to the entity itself.");
				});
			}
		});
		Map<String, List<NumberedAttribute>> numbered = new HashMap<>();
		for (PersistentClass entity : metadata.getEntityBindings()) {
			List<NumberedAttribute> attributes = entity.hasPojoRepresentation()
					? NumberedAttribute.in(entity.getMappedClass()) : List.of();
			if (!attributes.isEmpty()) {
				numbered.put(entity.getEntityName(), attributes);
			}
		}
		if (numbered.isEmpty()) {
			return;
		}
		FlushListener listener = new FlushListener(numbered);
		numbered.forEach((entity, attributes) -> attributes
			.forEach((attribute) -> propertyOf(metadata.getEntityBinding(entity), attribute)
				.setValueGeneratorCreator((context) -> new NumberGenerator(listener, attribute))));
		EventListenerRegistry listeners = factory.getEventEngine().getListenerRegistry();
		listeners.getEventListenerGroup(PRE_INSERT).prependListener(listener);
		listeners.getEventListenerGroup(PRE_UPDATE).prependListener(listener);
		listeners.getEventListenerGroup(PRE_UPSERT).prependListener(listener);
	}

	private static Property propertyOf(PersistentClass entity, NumberedAttribute attribute) {
		return entity.getPropertyClosure()
			.stream()
			.filter((property) -> property.getName().equals(attribute.name()) && property.isInsertable())
			.findFirst()
			.orElseThrow(() -> attribute.refusal("is the key, or is not inserted.",
					"Put the annotation on an ordinary column. The key is needed before the number is taken."));
	}

	@Override
	public void disintegrate(SessionFactoryImplementor factory, SessionFactoryServiceRegistry services) {
	}

	/**
	 * Lets a column that is not nullable be null until the flush. It also numbers what
	 * Hibernate 6's stateless session inserts, whose events have no session.
	 */
	@SuppressWarnings("serial")
	private record NumberGenerator(FlushListener listener,
			NumberedAttribute attribute) implements BeforeExecutionGenerator {

		@Override
		public @Nullable Object generate(SharedSessionContractImplementor session, Object owner, Object current,
				EventType event) {
			this.listener.number(session, session.getEntityPersister(null, owner), owner, false);
			return this.attribute.valueIn(owner);
		}

		@Override
		public EnumSet<EventType> getEventTypes() {
			return EnumSet.of(EventType.INSERT);
		}

	}

}
