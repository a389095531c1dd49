"""The two front ends. Both mirror a page's parts to one script: Jupyter's by a widget, and the web's by itself."""
