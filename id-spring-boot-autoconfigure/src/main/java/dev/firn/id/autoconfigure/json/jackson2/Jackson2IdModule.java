package dev.firn.id.autoconfigure.json.jackson2;

import com.fasterxml.jackson.core.Version;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.firn.id.autoconfigure.json.Projections;
import dev.firn.id.autoconfigure.typed.IdForms;

/** Writes and reads typed ids, and annotated ids where a format alone does not do. */
public final class Jackson2IdModule extends Module {

	private final IdForms forms;

	private final Projections projections;

	/** For a mapper that finds its modules on the class path. */
	public Jackson2IdModule() {
		this(IdForms.discovered(), Projections.none());
	}

	public Jackson2IdModule(IdForms forms, Projections projections) {
		this.forms = forms;
		this.projections = projections;
	}

	@Override
	public String getModuleName() {
		return this.forms.isDetached() ? "firn-discovered" : "firn";
	}

	/**
	 * A mapper may be given both the bean and a module found on the class path, in either
	 * order, and must keep the bean.
	 */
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
		ObjectMapper mapper = context.getOwner();
		mapper.setAnnotationIntrospectors(
				new IdIntrospector(mapper.getSerializationConfig().getAnnotationIntrospector()),
				new IdIntrospector(mapper.getDeserializationConfig().getAnnotationIntrospector()));
		context.addBeanSerializerModifier(new SerializerChoice(this.forms, this.projections));
		context.addBeanDeserializerModifier(new DeserializerChoice(this.forms));
		context.addKeyDeserializers((type, config, bean) -> IdForms.isTyped(type.getRawClass())
				? new TypedIdReader.Keys(type.getRawClass(), this.forms) : null);
	}

}
