//! Turns a tree of stateless components into one Dioxus template.
//!
//! The DOM is then made by one clone, with only text left to fill in, where it took a clone and a
//! splice for each component.

use std::cell::RefCell;

use dioxus::core::{AttributeValue, DynamicNode, Template, TemplateAttribute, TemplateNode, VNode};
use foldhash::HashMap;

/// Templates live for good, so only so many are made. Other trees stay as they are.
const MOST_TEMPLATES: usize = 1_000;

thread_local!(static TEMPLATES: RefCell<HashMap<Vec<u8>, Template>> = RefCell::default());

/// Gives `None` if there is a component inside, or an attribute that may be more than a keyword.
pub(super) fn fuse(node: &VNode) -> Option<VNode> {
    let [TemplateNode::Element { .. }] = node.template.roots else { return None };
    let (mut shape, mut texts) = (Vec::with_capacity(256), Vec::with_capacity(4));
    describe(node, &mut shape, &mut texts)?;
    let template = TEMPLATES.with_borrow_mut(|templates| match templates.get(&shape) {
        None if templates.len() < MOST_TEMPLATES => Some(*templates.entry(shape).or_insert(template(node))),
        known => known.copied(),
    })?;
    Some(VNode::new(None, template, texts.into(), Box::default()))
}

/// Separates a tree into its texts, and bytes that tell all the rest of it from any other tree's.
fn describe(node: &VNode, shape: &mut Vec<u8>, texts: &mut Vec<DynamicNode>) -> Option<()> {
    shape.extend(node.template.roots.as_ptr().addr().to_le_bytes());
    for attributes in &node.dynamic_attrs {
        for attribute in attributes {
            match &attribute.value {
                AttributeValue::Text(keyword) if is_keyword(attribute.name) => {
                    shape.push(b'a');
                    shape.extend(attribute.name.as_ptr().addr().to_le_bytes());
                    shape.extend_from_slice(keyword.as_bytes());
                    shape.push(0);
                }
                AttributeValue::None => {}
                _ => return None,
            }
        }
        shape.push(b';');
    }
    for dynamic in &node.dynamic_nodes {
        match dynamic {
            DynamicNode::Component(_) => return None,
            DynamicNode::Placeholder(_) => {}
            DynamicNode::Text(_) => {
                shape.push(b't');
                texts.push(dynamic.clone());
            }
            DynamicNode::Fragment(nodes) => nodes.iter().try_for_each(|inner| {
                shape.push(b'n');
                describe(inner, shape, texts)
            })?,
        }
        shape.push(b';');
    }
    Some(())
}

/// Whether stateless components give this attribute only words of their own, as long as the agent
/// has not given them `accessibility`.
fn is_keyword(name: &str) -> bool {
    name.starts_with("data-") || matches!(name, "class" | "role" | "aria-label" | "dangerous_inner_html")
}

fn template(node: &VNode) -> Template {
    let (mut builder, mut roots) = (Builder::default(), Vec::new());
    builder.add(node, node.template.roots, &mut roots);
    Template { roots: roots.leak(), node_paths: builder.text_paths.leak(), attr_paths: &[] }
}

#[derive(Default)]
struct Builder {
    path: Vec<u8>,
    text_paths: Vec<&'static [u8]>,
}

impl Builder {
    /// Adds `parts` of the template of `owner` to `siblings`, with what `owner` puts in their slots.
    fn add(&mut self, owner: &VNode, parts: &[TemplateNode], siblings: &mut Vec<TemplateNode>) {
        for part in parts {
            let index = siblings.len() as u8;
            match *part {
                TemplateNode::Text { .. } => siblings.push(*part),
                TemplateNode::Element { tag, namespace, attrs, children: inside } => {
                    let mut children = Vec::new();
                    self.path.push(index);
                    self.add(owner, inside, &mut children);
                    self.path.pop();
                    let (attrs, children) = (attributes(owner, attrs).leak(), children.leak());
                    siblings.push(TemplateNode::Element { tag, namespace, attrs, children });
                }
                TemplateNode::Dynamic { id } => match owner.dynamic_nodes.get(id) {
                    Some(DynamicNode::Text(_)) => {
                        siblings.push(TemplateNode::Dynamic { id: self.text_paths.len() });
                        self.text_paths.push([&*self.path, &[index]].concat().leak());
                    }
                    Some(DynamicNode::Fragment(nodes)) => {
                        nodes.iter().for_each(|inner| self.add(inner, inner.template.roots, siblings));
                    }
                    _ => {}
                },
            }
        }
    }
}

fn attributes(owner: &VNode, given: &[TemplateAttribute]) -> Vec<TemplateAttribute> {
    let mut all = Vec::new();
    for attribute in given {
        match *attribute {
            TemplateAttribute::Static { name, value, namespace } => {
                all.push(TemplateAttribute::Static { name, value, namespace })
            }
            TemplateAttribute::Dynamic { id } => {
                for attribute in owner.dynamic_attrs.get(id).into_iter().flatten() {
                    if let AttributeValue::Text(keyword) = &attribute.value {
                        let (name, value) = (attribute.name, keyword.clone().leak());
                        all.push(TemplateAttribute::Static { name, value, namespace: attribute.namespace });
                    }
                }
            }
        }
    }
    all
}
