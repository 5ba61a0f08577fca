package dev.firn.id.autoconfigure.internal.jackson2;

import com.fasterxml.jackson.core.Version;
import com.fasterxml.jackson.databind.Module;
import dev.firn.id.autoconfigure.internal.form.IdForms;
import dev.firn.id.autoconfigure.internal.form.Projections;

/** Writes and reads typed ids, and annotated ids where a format alone does not do. */
public final class Jackson2IdModule extends Module {

	private final IdForms forms;

	private final Projections projections;

	/** For a mapper that finds its modules on the class path, and so has no key. */
	public Jackson2IdModule() {
		this(IdForms.detached(), Projections.none());
	}

	public Jackson2IdModule(IdForms forms, Projections projections) {
		this.forms = forms;
		this.projections = projections;
	}

	@Override
	public String getModuleName() {
		return this.forms.isDetached() ? "firn-without-keys" : "firn";
	}

	/** A mapper may be given both kinds, in either order, and must keep the keys. */
	@Override
	public Object getTypeId() {
		return getModuleName();
	}

	@Override
	public Version version() {
		return Version.unknownVersion();
	}

	@Override
	public void setupModule(SetupContext context) {
		context.insertAnnotationIntrospector(new MarkIntrospector());
		context.addBeanSerializerModifier(new Writing(this.forms, this.projections));
		context.addBeanDeserializerModifier(new Reading(this.forms));
		context.addKeyDeserializers((type, config, bean) -> IdForms.isTyped(type.getRawClass())
				? new TypedIdReader(type.getRawClass(), this.forms).forKeys() : null);
	}

}
